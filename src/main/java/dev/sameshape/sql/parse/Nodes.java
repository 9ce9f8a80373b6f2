package dev.sameshape.sql.parse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.antlr.v4.runtime.ParserRuleContext;

/** Lists a tree without recursion: a chain of operators has no limit. */
public final class Nodes {
  private Nodes() {}

  /** A part of a statement and all in it, in the order of the text. */
  public static List<ParserRuleContext> below(ParserRuleContext root) {
    List<ParserRuleContext> nodes = new ArrayList<>();
    walk(root, nodes::add);
    return nodes;
  }

  /** Visits in the order of the text, and enters the nodes for which the visitor says so. */
  public static void walk(ParserRuleContext root, Predicate<ParserRuleContext> visitor) {
    Deque<ParserRuleContext> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty()) {
      ParserRuleContext node = pending.pop();
      List<?> children = node.children;
      if (visitor.test(node) && children != null) {
        for (int i = children.size() - 1; i >= 0; i--) {
          Object child = children.get(i);
          if (child instanceof ParserRuleContext) {
            pending.push((ParserRuleContext) child);
          }
        }
      }
    }
  }
}
