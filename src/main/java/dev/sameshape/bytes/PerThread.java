package dev.sameshape.bytes;

import java.lang.ref.WeakReference;
import java.util.function.Supplier;

/**
 * One value for each thread, for as long as something else holds it. So an engine's pooled thread
 * keeps neither buffers nor the jar after a query.
 */
public final class PerThread<T> {
  private final Supplier<T> maker;

  @SuppressWarnings("ThreadLocalUsage") // Each instance of this class is a constant.
  private final ThreadLocal<WeakReference<T>> values = new ThreadLocal<>();

  public PerThread(Supplier<T> maker) {
    this.maker = maker;
  }

  public T get() {
    WeakReference<T> reference = values.get();
    T value = reference == null ? null : reference.get();
    if (value == null) {
      value = maker.get();
      values.set(new WeakReference<>(value));
    }
    return value;
  }
}
