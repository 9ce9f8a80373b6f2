package dev.sameshape.maxcompute;

import com.aliyun.odps.udf.ExecutionContext;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.load.ContractFile;
import dev.sameshape.contract.load.ContractSource;
import dev.sameshape.function.Session;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A worker's session. Its contracts are the file resources that CREATE FUNCTION lists. */
final class Resources implements Session, ContractSource {
  private final ExecutionContext context;

  Resources(ExecutionContext context) {
    this.context = context;
  }

  @Override
  public List<ContractSource> contractSources() {
    return Collections.singletonList(this);
  }

  /** A worker's JVM has the zone of the session or the project. */
  @Override
  public ZoneId clocks() {
    return ZoneId.systemDefault();
  }

  @Override
  public @Nullable ContractFile find(String name) {
    String resource = name + ContractFile.EXTENSION;
    try {
      return new ContractFile(resource, Bytes.of(context.readResourceFile(resource)));
    } catch (IOException | RuntimeException notListed) {
      // Resources cannot be listed, and no one exception says that one is absent.
      return null;
    }
  }

  @Override
  public String describe() {
    return "the file resources that the function's CREATE FUNCTION ... USING lists";
  }
}
