/** The HBase calls that differ between HBase 2.4, 2.5 and 2.6. No class here depends on Hive. */
package io.hivebase.hbase;
