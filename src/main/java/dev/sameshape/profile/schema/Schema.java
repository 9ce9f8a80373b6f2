package dev.sameshape.profile.schema;

import static java.util.stream.Collectors.toList;

import dev.sameshape.format.Format;
import dev.sameshape.profile.draft.Member;
import dev.sameshape.profile.draft.Outline;
import dev.sameshape.profile.draft.Records;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Spelling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.xerces.impl.xs.SchemaGrammar;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModel;
import org.apache.xerces.xs.XSNamedMap;
import org.jspecify.annotations.Nullable;

/** An XML Schema, with the local files that it includes and imports. */
public final class Schema {
  private final Path file;
  private final SchemaFiles files = new SchemaFiles();
  private final XSModel model;
  private final Map<String, XSElementDeclaration> elements = new TreeMap<>();

  /**
   * @throws DataException if the schema is invalid, or needs a file that is not there
   */
  public Schema(Path file) throws IOException {
    this.file = file;
    SchemaGrammar grammar = files.load(file);
    model = grammar.toXSModel();
    // Of two elements with one name, the root is the one in the file's own namespace.
    addElements(model.getComponents(XSConstants.ELEMENT_DECLARATION));
    addElements(grammar.getComponents(XSConstants.ELEMENT_DECLARATION));
  }

  private void addElements(XSNamedMap globals) {
    for (int i = 0; i < globals.getLength(); i++) {
      XSElementDeclaration element = (XSElementDeclaration) globals.item(i);
      if (!element.getAbstract()) {
        elements.put(element.getName(), element);
      }
    }
  }

  /** The files that are named but missing, and that nothing refers to. */
  public Collection<String> absentFiles() {
    return files.absent;
  }

  /**
   * The outline of documents with the given root element. Without one, it is the element that the
   * records start at, or else the one that no other element holds.
   */
  public Outline outline(@Nullable String root, Records records) {
    List<String> roots = root != null ? Collections.singletonList(root) : records.firstKeys();
    if (roots.isEmpty()) {
      roots = Collections.singletonList(outermost());
    }
    Member document = new Member("");
    document.objects = true;
    document.children = new ArrayList<>();
    SchemaMembers members = new SchemaMembers(model);
    for (String name : roots) {
      document.children.add(members.root(element(name)));
    }
    return new Outline(document, Format.XML, true);
  }

  private XSElementDeclaration element(String name) {
    XSElementDeclaration element = elements.get(name.substring(name.indexOf(':') + 1));
    if (element == null) {
      throw new CallException(
          file
              + " declares no root element '"
              + name
              + "'"
              + Spelling.hint(name, elements.keySet()));
    }
    return element;
  }

  private String outermost() {
    List<String> own = files.ownElements.stream().filter(elements::containsKey).collect(toList());
    List<String> names = own.isEmpty() ? new ArrayList<>(elements.keySet()) : own;
    if (names.isEmpty()) {
      throw new DataException(file + " declares no element, only types");
    }
    SchemaMembers members = new SchemaMembers(model);
    names.forEach(name -> members.root(element(name)));
    return UnclearRoot.choose(
        file, "elements", names, name -> members.isInsideAnother(element(name)));
  }
}
