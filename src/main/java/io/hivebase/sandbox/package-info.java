/**
 * ZooKeeper, HBase and HiveServer2 in one JVM, on loopback. It uses no other part of hivebase, so
 * that the product reaches it as it reaches a real cluster: through {@code ADD JAR}.
 */
package io.hivebase.sandbox;
