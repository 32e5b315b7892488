/**
 * Turns a query's condition into the stored bytes that could satisfy it. Every answer is a
 * superset, since Hive still applies the whole condition. Knows neither Hive nor HBase.
 */
package io.hivebase.handler.range;
