/**
 * INSERT. Tasks stage packed rows in the statement's scratch folder, and the statement's commit
 * hands them to the loader.
 */
package io.hivebase.handler.write;
