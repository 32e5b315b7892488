/** The commands. The only code that prints or exits. */
package io.hivebase.cli;
