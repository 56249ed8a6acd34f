import com.google.cloud.datastore.Datastore;
import com.google.cloud.datastore.Entity;
import com.google.cloud.datastore.Key;
import com.google.cloud.datastore.Query;
import com.google.cloud.datastore.testing.LocalDatastoreHelper;

/** Starts, uses, resets and stops the server as a Java project's tests do. */
public class Harness {
  public static void main(String[] arguments) throws Exception {
    LocalDatastoreHelper helper = LocalDatastoreHelper.create(1.0);
    helper.start();
    try {
      Datastore datastore = helper.getOptions().getService();
      Key key = datastore.newKeyFactory().setKind("Story").newKey("tale");
      datastore.runInTransaction(tx -> tx.put(Entity.newBuilder(key).set("pages", 3).build()));
      Query<Entity> query =
          Query.newGqlQueryBuilder(Query.ResultType.ENTITY, "SELECT * FROM Story").build();
      System.out.println("pages: " + datastore.run(query).next().getLong("pages"));
      helper.reset();
      System.out.println("after the reset: " + datastore.get(key));
    } finally {
      helper.stop();
    }
  }
}
