package io.hivebase;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;

class AddedJarsTest {
  /** Stands for a class of ours that a plan names. */
  public static final class Planned {}

  @Test
  void theClassesOfAClosedConnectionAreLetGo() throws Exception {
    WeakReference<ClassLoader> closed = useInAConnection();
    System.gc();
    assertThat(closed.get()).isNotNull();

    AddedJars.releaseOthers();
    System.gc();

    assertThat(closed.get()).isNull();
  }

  private static WeakReference<ClassLoader> useInAConnection() throws Exception {
    URL classes = Planned.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
      Class<?> copy = loader.loadClass(Planned.class.getName());
      ReflectionUtils.newInstance(copy, null);
      var kryo = SerializationUtilities.borrowKryo();
      kryo.getRegistration(copy);
      SerializationUtilities.releaseKryo(kryo);
      return new WeakReference<>(loader);
    }
  }
}
