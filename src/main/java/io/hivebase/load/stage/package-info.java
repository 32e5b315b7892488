/** The folder that holds a load until its commit is complete. */
package io.hivebase.load.stage;
