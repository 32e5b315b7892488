/** The loader: checks the table, sorts packed rows into staged HFiles, and commits them. */
package io.hivebase.load;
