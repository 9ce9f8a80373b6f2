package dev.sameshape.profile.schema;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.json.JsonText;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import java.io.IOException;
import java.util.Locale;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Turns a schema's YAML into JSON. No Java object is made from a tag, and a scalar stays the text
 * that it is, so the country {@code NO} in an enum is not false.
 */
final class YamlText {
  private static final int DEEPEST = 200;

  /** What is left of the size to which aliases may make the text grow. */
  private long room;

  private YamlText(Bytes yaml) {
    room = Limits.growth(yaml.length());
  }

  static Bytes toJson(Bytes yaml) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Limits.DOCUMENT_BYTES);
    options.setNestingDepthLimit(DEEPEST);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE); // what they add up to is limited
    options.setMergeOnCompose(true);
    try {
      ParserImpl parser = new ParserImpl(new StreamReader(yaml.toString()), options);
      Node top = new Composer(parser, new Resolver(), options).getSingleNode();
      if (top == null) {
        throw new DataException("the file is empty");
      }
      return JsonText.of(json -> new YamlText(yaml).write(top, json, 0));
    } catch (MarkedYAMLException malformed) {
      throw fault(malformed.getProblemMark(), malformed.getProblem());
    } catch (YAMLException malformed) {
      throw new DataException("malformed YAML: " + malformed.getMessage());
    }
  }

  private void write(Node node, JsonGenerator json, int depth) throws IOException {
    if (depth > DEEPEST) {
      throw fault(node.getStartMark(), "aliases nest over the limit of " + DEEPEST + " levels");
    } else if (node instanceof MappingNode) {
      take(2);
      json.writeStartObject();
      for (NodeTuple member : ((MappingNode) node).getValue()) {
        json.writeFieldName(text(member.getKeyNode()));
        write(member.getValueNode(), json, depth + 1);
      }
      json.writeEndObject();
    } else if (node instanceof SequenceNode) {
      take(2);
      json.writeStartArray();
      for (Node item : ((SequenceNode) node).getValue()) {
        write(item, json, depth + 1);
      }
      json.writeEndArray();
    } else {
      String text = text(node);
      boolean isBoolean = node.getTag().equals(Tag.BOOL) && text.matches("(?i)true|false");
      json.writeString(
          node.getTag().equals(Tag.NULL) ? null : isBoolean ? text.toLowerCase(Locale.ROOT) : text);
    }
  }

  private String text(Node scalar) {
    if (!(scalar instanceof ScalarNode)) {
      throw fault(scalar.getStartMark(), "a key is no text");
    }
    String text = ((ScalarNode) scalar).getValue();
    take(text.length() + 3L);
    return text;
  }

  private void take(long bytes) {
    room -= bytes;
    if (room < 0) {
      throw Limits.grewTooMuch("aliases");
    }
  }

  private static DataException fault(Mark place, String cause) {
    return new DataException(
        "malformed YAML at line "
            + (place.getLine() + 1)
            + ", column "
            + (place.getColumn() + 1)
            + ": "
            + cause);
  }
}
