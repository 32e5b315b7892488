/**
 * The Hive functions: thin adapters over {@code text} and {@code mapping}. They use only what Hive
 * 3.1 and Hive 4 have in common, and nothing of HBase.
 */
package io.hivebase.function;
