/** Reads a table for Hive, through region servers, from its files or from a snapshot. */
package io.hivebase.handler.read;
