/** What every package may use: the error that users see, UTF-8, and the release of added jars. */
package io.hivebase;
