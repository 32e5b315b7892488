package io.hivebase;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.PrivilegedExceptionAction;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

class UserThreadsTest {
  @Test
  void aThreadRunsAsTheUserOfDoAs() throws Exception {
    PrivilegedExceptionAction<String> action = UserThreadsTest::getUserOfNewThread;
    assertThat(UserGroupInformation.createRemoteUser("writer").doAs(action)).isEqualTo("writer");
  }

  @Test
  void withoutDoAsAThreadRunsAsTheLoginUser() throws Exception {
    assertThat(getUserOfNewThread()).isEqualTo(UserGroupInformation.getLoginUser().getUserName());
  }

  private static String getUserOfNewThread() throws Exception {
    var task = new FutureTask<>(() -> UserGroupInformation.getCurrentUser().getUserName());
    UserThreads.start("test", task);
    return task.get();
  }
}
