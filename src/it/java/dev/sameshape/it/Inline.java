package dev.sameshape.it;

/** Small contracts for tests. */
public final class Inline {
  private Inline() {}

  public static String contract(String props) {
    return "{\"semImpl\":{\"document\":{\"props\":{" + props + "}}}}";
  }

  /** A contract whose one field, v, has this path. */
  public static String reading(String path) {
    return contract("\"v\":{\"path\":\"" + path + "\"}");
  }
}
