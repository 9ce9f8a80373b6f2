package dev.sameshape.spark;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Pool;
import dev.sameshape.catalog.Catalog;
import dev.sameshape.function.Binding;
import dev.sameshape.function.TableFunction;
import dev.sameshape.hadoop.HadoopSession;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A scalar or table function in a Catalyst plan. It takes part in whole-stage code generation. */
@SuppressWarnings("serial") // Spark's expressions and the session's settings are serializable.
public final class CallExpression extends Expression implements Serializable {
  private final String name;
  private final HadoopSession session;
  private final DataType dataType;
  private final List<Expression> arguments;

  /** The {@link Binding#constants} of the analysis. */
  private final String constants;

  /** A digit for each column of a table function: 0 if the query does not read it. Or empty. */
  private final String read;

  private final int[] columns;
  private final Pool<Worker> workers = new Pool<>();

  /** Public, with the elements of the product in order, because Spark copies nodes that way. */
  public CallExpression(
      String name,
      HadoopSession session,
      DataType dataType,
      String constants,
      String read,
      Iterable<Expression> arguments) {
    this.read = read;
    this.constants = constants;
    this.name = name;
    this.session = session;
    this.dataType = dataType;
    this.arguments = Scala.toJava(arguments);
    columns = Binding.columns(constants);
  }

  /** Binds the call once, so that a wrong one fails at planning. */
  static CallExpression plan(String name, Iterable<Expression> arguments) {
    HadoopSession session = SparkSettings.current();
    SparkCall call = new SparkCall(name, Scala.toJava(arguments), null, session, column -> true);
    return new CallExpression(
        name, session, call.resultType(), call.binding.constants, "", arguments);
  }

  CallExpression reading(String digits) {
    return new CallExpression(
        name, session, dataType, constants, digits.contains("0") ? digits : "", children());
  }

  /** The columns of a table function that the query reads, if that is not all. */
  private List<String> readColumns() {
    String[] names = ((StructType) ((ArrayType) dataType).elementType()).fieldNames();
    return IntStream.range(0, names.length)
        .filter(i -> read.charAt(i) == '1')
        .mapToObj(i -> names[i])
        .collect(toList());
  }

  @Override
  public @Nullable Object eval(InternalRow input) {
    @Nullable Object[] values = new Object[columns.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments.get(columns[i]).eval(input);
    }
    return workers.<@Nullable Object>use(() -> new Worker(true), worker -> worker.apply(values));
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode target) {
    String values = context.freshName("values");
    StringBuilder code = new StringBuilder();
    code.append("Object[] " + values + " = new Object[" + columns.length + "];\n");
    for (int i = 0; i < columns.length; i++) {
      ExprCode argument = arguments.get(columns[i]).genCode(context);
      code.append(argument.code()).append('\n');
      code.append(
          String.format(
              "if (!%s) { %s[%s] = %s; }\n", argument.isNull(), values, i, argument.value()));
    }
    // Generated code names only JDK and Spark types, so its class loader need not see this jar.
    Supplier<Worker> maker = (Supplier<Worker> & Serializable) () -> new Worker(false);
    String made = context.addReferenceObj(name, maker, Supplier.class.getName()) + ".get()";
    String type = Function.class.getName();
    String worker =
        context.addMutableState(
            type, "worker", field -> field + " = (" + type + ") " + made + ";", false, true);
    code.append(
        String.format(
            "%1$s %2$s = (%1$s) %3$s.apply(%4$s);\n"
                + "boolean %5$s = %2$s == null;\n"
                + "%6$s %7$s = %8$s;\n"
                + "if (!%5$s) { %7$s = %2$s; }\n",
            CodeGenerator.boxedType(dataType),
            context.freshName("result"),
            worker,
            values,
            target.isNull(),
            CodeGenerator.javaType(dataType),
            target.value(),
            CodeGenerator.defaultValue(dataType, false)));
    // A block reads backslashes as escapes, and the arguments' code may hold some.
    String escaped = code.toString().replace("\\", "\\\\");
    target.code_$eq(
        Scala.construct(
            CodeBlock.class, Scala.toSeq(singletonList(escaped)), Scala.toSeq(emptyList())));
    return target;
  }

  /**
   * One thread's call. Generated code has its own, and is done with a payload's rows before it asks
   * for the next. Any other caller may keep them, so it gets copies.
   */
  private final class Worker implements Function<@Nullable Object[], @Nullable Object> {
    private final boolean copies;
    private @Nullable SparkCall call;

    Worker(boolean isResultKept) {
      copies = isResultKept && Catalog.get(name) instanceof TableFunction;
    }

    @Override
    public @Nullable Object apply(@Nullable Object[] values) {
      try {
        if (call == null) {
          call = bind();
        }
        Object result = call.evaluate(values);
        return copies ? InternalRow.copyValue(result) : result;
      } catch (CallException | DataException fault) {
        throw TaskFailure.of(fault);
      }
    }
  }

  private SparkCall bind() {
    SparkCall call =
        new SparkCall(
            name,
            arguments,
            constants,
            session,
            read.isEmpty() ? column -> true : readColumns()::contains);
    if (!call.resultType().equals(dataType)) {
      throw TableFunction.columnsChanged(name);
    }
    return call;
  }

  @Override
  public DataType dataType() {
    return dataType;
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public boolean foldable() {
    return arguments.stream().allMatch(Expression::foldable);
  }

  /** From Spark 4 on, this keeps the optimizer from moving the call before a filter. */
  public boolean throwable() {
    return Catalog.get(name).canFail() || arguments.stream().anyMatch(Scala::isThrowable);
  }

  @Override
  public String prettyName() {
    return name;
  }

  @Override
  public String toString() {
    return arguments.stream().map(String::valueOf).collect(joining(", ", name + "(", ")"))
        + (read.isEmpty() ? "" : " reading " + readColumns());
  }

  /** Overrides the method of Scala 2.13; the bridge that javac adds overrides that of 2.12. */
  @Override
  public Seq<Expression> children() {
    return Scala.toSeq(arguments);
  }

  @Override
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return new CallExpression(name, session, dataType, constants, read, children);
  }

  /** The same method as Scala 2.13 calls it. */
  public TreeNode<Expression> withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new CallExpression(name, session, dataType, constants, read, children);
  }

  private List<Object> elements() {
    return Arrays.asList(name, session, dataType, constants, read, children());
  }

  @Override
  public int productArity() {
    return 6;
  }

  @Override
  public Object productElement(int index) {
    return elements().get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof CallExpression;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallExpression
        && elements().equals(((CallExpression) other).elements());
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + arguments.hashCode();
  }
}
