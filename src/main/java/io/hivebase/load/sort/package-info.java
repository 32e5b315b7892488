/** Packed rows in memory, sorted by key bytes, and the key ranges that share out the work. */
package io.hivebase.load.sort;
