/** The packed row, and the sources that supply such rows. */
package io.hivebase.load.row;
