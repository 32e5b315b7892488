/** Sorted rows to cells, and cells to HFiles and back. */
package io.hivebase.load.hfile;
