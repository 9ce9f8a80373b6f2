package dev.sameshape.bench;

import com.alibaba.fastjson2.JSONReader;
import com.alibaba.fastjson2.util.Fnv;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Eight values of each order, by a fastjson2 loop for exactly these keys that skips the items: the
 * best that a user could write. It trusts that all eight are there, once each and in this order.
 */
public final class ByHand {
  public static final List<String> FIELDS =
      List.of(
          "AmazonOrderId",
          "PurchaseDate",
          "OrderStatus",
          "OrderTotal.CurrencyCode",
          "OrderTotal.Amount",
          "IsPrime",
          "ShippingAddress.City",
          "ShippingAddress.PostalCode");

  public static final Set<String> ENTERED =
      Set.of("ListOrdersResponse", "Orders", "Order", "OrderTotal", "ShippingAddress");
  public static final Set<String> READ =
      FIELDS.stream().map(path -> path.replaceFirst(".*\\.", "")).collect(Collectors.toSet());

  private static final long[] ENTERED_HASHES =
      ENTERED.stream().mapToLong(Fnv::hashCode64).toArray();
  private static final long[] READ_HASHES = READ.stream().mapToLong(Fnv::hashCode64).toArray();

  private ByHand() {}

  public static void read(byte[] json, Consumer<String> sink) {
    try (JSONReader reader = JSONReader.of(json)) {
      enter(reader, sink);
    }
  }

  private static void enter(JSONReader reader, Consumer<String> sink) {
    if (reader.nextIfArrayStart()) {
      while (!reader.nextIfArrayEnd()) {
        enter(reader, sink);
      }
      return;
    }
    reader.nextIfObjectStart();
    while (!reader.nextIfObjectEnd()) {
      long key = reader.readFieldNameHashCode();
      if (contains(READ_HASHES, key)) {
        sink.accept(reader.readString());
      } else if (contains(ENTERED_HASHES, key)) {
        enter(reader, sink);
      } else {
        reader.skipValue();
      }
    }
  }

  private static boolean contains(long[] hashes, long key) {
    for (long hash : hashes) {
      if (hash == key) {
        return true;
      }
    }
    return false;
  }
}
