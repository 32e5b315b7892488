/** The storage handler that tables name in STORED BY, and its SerDe. Both only delegate. */
package io.hivebase.handler;
