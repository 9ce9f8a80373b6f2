package dev.sameshape.bench.hive;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableStringObjectInspector;

import dev.sameshape.bench.Events;
import java.util.Collections;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;

/** Functions that read nothing and give a constant. Their queries cost what Hive itself does. */
public final class Idle {
  private static final Text VALUE = new Text("0123456789");

  private Idle() {}

  /** In the place of {@code json_get}. */
  public static final class Value extends GenericUDF {
    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return writableStringObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      return arguments[0].get() == null ? null : VALUE;
    }

    @Override
    public String getDisplayString(String[] arguments) {
      return getStandardDisplayString("idle_value", arguments);
    }
  }

  /** In the place of {@code contract_rows}. */
  public static final class Row extends GenericUDTF {
    private static final Object[] CELLS =
        Collections.nCopies(Events.STRINGS.size(), VALUE).toArray();

    @Override
    @SuppressWarnings("deprecation") // Hive calls no other
    public StructObjectInspector initialize(ObjectInspector[] arguments) {
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          Events.STRINGS, Collections.nCopies(CELLS.length, writableStringObjectInspector));
    }

    @Override
    public void process(Object[] arguments) throws HiveException {
      forward(CELLS);
    }

    @Override
    public void close() {}
  }
}
