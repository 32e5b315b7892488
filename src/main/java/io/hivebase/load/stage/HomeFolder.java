package io.hivebase.load.stage;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.TokenIdentifier;

/** The user's own folder on a cluster. */
public final class HomeFolder {
  private HomeFolder() {}

  /**
   * With a token alone, Hadoop takes the process's login for the user, and HDFS the token's owner.
   */
  public static Path on(FileSystem fs) throws IOException {
    for (Token<?> token : UserGroupInformation.getCurrentUser().getTokens()) {
      if (token.getService().toString().equals(fs.getCanonicalServiceName())) {
        TokenIdentifier owner = token.decodeIdentifier();
        if (owner != null && owner.getUser() != null) {
          return new Path(fs.getHomeDirectory().getParent(), owner.getUser().getShortUserName());
        }
      }
    }
    return fs.getHomeDirectory();
  }
}
