/**
 * Looks at the cells of an HBase table that other programs wrote: proposes a mapping for it, or
 * holds a mapping against it. It only reads, and needs no Hive.
 */
package io.hivebase.inspect;
