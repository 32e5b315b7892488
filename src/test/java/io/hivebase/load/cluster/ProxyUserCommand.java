package io.hivebase.load.cluster;

import io.hivebase.cli.Main;
import java.security.PrivilegedAction;
import java.util.Arrays;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs a hivebase command inside {@code doAs}, as an application that embeds the loader does. */
final class ProxyUserCommand {
  private ProxyUserCommand() {}

  /** The first argument is the user to impersonate, and the rest are the command. */
  static void main(String[] arguments) throws Exception {
    PrivilegedAction<Void> command =
        () -> {
          Main.main(Arrays.copyOfRange(arguments, 1, arguments.length));
          return null;
        };
    UserGroupInformation.createProxyUser(arguments[0], UserGroupInformation.getLoginUser())
        .doAs(command);
  }
}
