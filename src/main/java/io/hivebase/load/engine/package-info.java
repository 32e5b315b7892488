/** The two ways to sort a load: in this process, and by MapReduce. */
package io.hivebase.load.engine;
