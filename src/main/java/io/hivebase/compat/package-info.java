/** What differs between Hive 3 and Hive 4. A class named for one of them links only against it. */
package io.hivebase.compat;
