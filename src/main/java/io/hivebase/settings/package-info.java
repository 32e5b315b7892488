/** The registry of every {@code hivebase.*} setting, and the resolution of their values. */
package io.hivebase.settings;
