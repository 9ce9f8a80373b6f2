package dev.sameshape.profile;

/**
 * What a profile counts for each path. A path's <em>values</em> are its members that are not
 * arrays, and the items of those that are, however deeply the arrays nest.
 */
public enum Count {
  /** The documents that have the path. It means nothing at and below a fold. */
  DOCUMENTS("documents"),
  /** The members: at most one for each parent, except at a fold. */
  PRESENT("present"),
  /** The members that hold a value that is neither null nor blank. */
  FILLED("filled"),
  /** The most values that one member held. It is the one count that is not a sum. */
  MAX_REPEAT("maxRepeat"),
  /** The members that are arrays. */
  ARRAYS("arrays"),
  /** The items that are arrays. */
  NESTED_ARRAYS("nestedArrays"),
  OBJECTS("objects"),
  /** The objects with no member. */
  EMPTY_OBJECTS("emptyObjects"),
  /** The sum of the squares of each document's objects: how far they bunch in few documents. */
  OBJECT_SQUARES("objectSquares"),
  /** The strings that are not blank. */
  TEXTS("texts"),
  BLANKS("blanks"),
  NUMBERS("numbers"),
  BOOLEANS("booleans"),
  NULLS("nulls"),
  /** Of the {@link #ARRAYS}, those that came inside a string. */
  EMBEDDED_ARRAYS("embeddedArrays"),
  /** Of the {@link #OBJECTS}, those that came inside a string, alone or as its items. */
  EMBEDDED_OBJECTS("embeddedObjects"),
  /** Of the scalars that are not blank, those that are items. */
  SCALAR_ITEMS("scalarItems"),
  /** Of the {@link #TEXTS}, those that a path can open and the profile did not, such as HTML. */
  UNOPENED("unopened"),
  /** The members {@code _VALUE} that stand beside more than attributes. */
  BESIDE_CHILDREN("besideChildren"),
  /** The members of the objects that could be PHP's lists: no items, and with numbers for keys. */
  NUMBERED("numbered");

  static final Count[] ALL = values();

  /** The name in a stored profile. */
  final String label;

  Count(String label) {
    this.label = label;
  }
}
