/**
 * How columns, types and row keys become cell bytes and back. Nothing here needs Hadoop, Hive or
 * HBase on the class path.
 */
package io.hivebase.mapping;
