/** The table's side of a load: checks, the commit by HFiles or Puts, and replacing. */
package io.hivebase.load.commit;
