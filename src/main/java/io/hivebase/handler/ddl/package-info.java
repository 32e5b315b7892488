/** CREATE, ALTER and DROP. None of them deletes an HBase table that Hive did not create. */
package io.hivebase.handler.ddl;
