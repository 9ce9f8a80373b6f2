package dev.sameshape.contract.load;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The unparsed content of a contract, and where it was found. */
public final class ContractFile {
  /** The JSON of contracts, which people write. */
  public static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  public static final String EXTENSION = ".json";

  private static final int LARGEST = 16 << 20;

  private final String location;
  private final Bytes content;

  public ContractFile(String location, Bytes content) {
    this.location = location;
    this.content = content;
  }

  static ContractFile read(String location, InputStream in) throws IOException {
    LongConsumer checkLength =
        length -> {
          if (length > LARGEST) {
            throw new CallException(location + " is over the limit of 16 MiB for a contract");
          }
        };
    return new ContractFile(location, Limits.newBuffer().appendAll(in, checkLength).from(0));
  }

  /** The name of the contract in a file; null if the file's name does not end as a contract's. */
  public static @Nullable String nameIn(String fileName) {
    return fileName.toLowerCase(Locale.ROOT).endsWith(EXTENSION)
        ? fileName.substring(0, fileName.length() - EXTENSION.length())
        : null;
  }

  /** The file's name as messages show it. */
  public String location() {
    return location;
  }

  public Bytes content() {
    return content;
  }

  JsonParser parser() throws IOException {
    return JSON.createParser(content.array(), content.start(), content.length());
  }
}
