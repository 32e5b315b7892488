/**
 * UTF-8 bytes to words, and the table that counts them. Words are ranges of a reused buffer, never
 * objects. This package knows no Hadoop, Hive or HBase.
 */
package io.hivebase.text;
