package dev.lockstep.spark;

import java.io.OutputStream;
import java.lang.reflect.Field;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.internal.config.package$;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.ui.WebUI;
import scala.Option;

/**
 * Spark's standalone master and a two-core worker, for the end-to-end tests. Prints the master's URL, and runs until
 * standard input ends. The argument is the executors' folder; SPARK_HOME and SPARK_LOCAL_IP must be set.
 */
public final class LoopbackCluster {
    private static final String HOST = "127.0.0.1";

    private LoopbackCluster() {}

    public static void main(String[] args) throws Exception {
        SparkConf conf = new SparkConf().set("spark.master.rest.enabled", "false");
        SecurityManager security = new SecurityManager(conf, Option.empty(), package$.MODULE$.AUTH_SECRET_FILE());

        RpcEnv masterEnd = RpcEnv.create("sparkMaster", HOST, 0, conf, security, false);
        Master master = new Master(masterEnd, masterEnd.address(), 0, security, conf);
        masterEnd.setupEndpoint("Master", master);
        turnOffWebPages(master);

        RpcEnv workerEnd = RpcEnv.create("sparkWorker", HOST, 0, conf, security, false);
        RpcAddress[] masters = {masterEnd.address()};
        Worker worker =
                new Worker(workerEnd, 0, 2, 4096, masters, "Worker", args[0], conf, security, Option.empty(), null);
        workerEnd.setupEndpoint("Worker", worker);
        turnOffWebPages(worker);

        System.out.println(masterEnd.address().toSparkURL());
        System.in.transferTo(OutputStream.nullOutputStream());
        System.exit(0);
    }

    /** No setting keeps a master or a worker from serving its pages. */
    private static void turnOffWebPages(Object endpoint) throws IllegalAccessException, InterruptedException {
        for (Field field : endpoint.getClass().getDeclaredFields()) {
            if (WebUI.class.isAssignableFrom(field.getType())) {
                field.setAccessible(true);
                while (!(field.get(endpoint) instanceof WebUI pages && pages.boundPort() > 0)) {
                    Thread.sleep(20);
                }
                ((WebUI) field.get(endpoint)).stop();
            }
        }
    }
}
