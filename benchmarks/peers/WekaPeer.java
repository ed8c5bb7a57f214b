import java.io.*;
import java.lang.management.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import weka.attributeSelection.*;
import weka.classifiers.*;
import weka.core.*;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.Remove;
import weka.filters.unsupervised.attribute.Reorder;

/**
 * WEKA as a peer, through its public API.
 *
 * <p>{@code WekaPeer RANKER[,RANKER] FILE ROWS COLUMNS SECONDS} times rankers: see launch.py.
 * {@code WekaPeer study ARFF K[,K] CLASSIFIER[,CLASSIFIER] REPEATS} runs the thesis's grid.
 */
public class WekaPeer {
  static final String[] RANKERS = {"info_gain", "gain_ratio", "symmetrical_uncertainty", "relieff", "one_r"};

  static ASEvaluation ranker(String name) {
    switch (name) {
      case "info_gain": return new InfoGainAttributeEval();
      case "gain_ratio": return new GainRatioAttributeEval();
      case "symmetrical_uncertainty": return new SymmetricalUncertAttributeEval();
      case "relieff": return new ReliefFAttributeEval();
      case "one_r": return new OneRAttributeEval();
      default: throw new IllegalArgumentException("unknown ranker " + name);
    }
  }

  static Classifier classifier(String name) {
    switch (name) {
      case "knn": return new weka.classifiers.lazy.IBk(1);
      case "c45": return new weka.classifiers.trees.J48();
      case "naive_bayes": return new weka.classifiers.bayes.NaiveBayes();
      case "random_forest": {
        weka.classifiers.trees.RandomForest f = new weka.classifiers.trees.RandomForest();
        f.setNumTrees(10);
        return f;
      }
      case "logistic": return new weka.classifiers.functions.Logistic();
      case "svm": return new weka.classifiers.functions.SMO();
      default: throw new IllegalArgumentException("unknown classifier " + name);
    }
  }

  /** An ARFF whose class is the last attribute, or the first if that is named class. */
  static Instances load(String path) throws Exception {
    Instances d = new Instances(new BufferedReader(new FileReader(path)));
    if (d.attribute(0).name().equals("class")) {
      Reorder classLast = new Reorder();
      classLast.setAttributeIndices("2-last,1");
      classLast.setInputFormat(d);
      d = Filter.useFilter(d, classLast);
    }
    d.setClassIndex(d.numAttributes() - 1);
    return d;
  }

  static double[] scores(String name, Instances d) throws Exception {
    ASEvaluation e = ranker(name);
    e.buildEvaluator(d);
    double[] s = new double[d.numAttributes() - 1];
    for (int j = 0; j < s.length; j++) s[j] = ((AttributeEvaluator) e).evaluateAttribute(j);
    return s;
  }

  static Instances keep(Instances d, String columns) throws Exception {
    int[] kept = Arrays.stream((columns + "," + d.classIndex()).split(",")).mapToInt(Integer::parseInt).toArray();
    Remove r = new Remove();
    r.setAttributeIndicesArray(kept);
    r.setInvertSelection(true);
    r.setInputFormat(d);
    return Filter.useFilter(d, r);
  }

  /** Column indices, best first, in the order of WEKA's Ranker search. */
  static int[] order(String name, Instances d) throws Exception {
    ASEvaluation e = ranker(name);
    e.buildEvaluator(d);
    return new Ranker().search(e, d);
  }

  /** Top k of each ranker and of the frequency ensemble, each as sorted column indices. */
  static Map<String, String> subsets(Map<String, int[]> orders, int k) {
    Map<String, List<Integer>> top = new LinkedHashMap<>();
    Map<Integer, IntSummaryStatistics> ranks = new LinkedHashMap<>();
    orders.forEach((name, order) -> {
      top.put(name, Arrays.stream(order, 0, k).boxed().toList());
      for (int i = 0; i < k; i++) ranks.computeIfAbsent(order[i], f -> new IntSummaryStatistics()).accept(i);
    });
    Comparator<Integer> byFrequency = Comparator.comparingLong(f -> -ranks.get(f).getCount());
    top.put("ensemble", ranks.keySet().stream()
        .sorted(byFrequency.thenComparingDouble(f -> ranks.get(f).getAverage())).limit(k).toList());
    Map<String, String> out = new LinkedHashMap<>();
    top.forEach((name, l) -> out.put(name, String.join(",", l.stream().sorted().map(String::valueOf).toList())));
    return out;
  }

  static Map<String, int[]> orders(Instances d) throws Exception {
    Map<String, int[]> orders = new LinkedHashMap<>();
    for (String name : RANKERS) orders.put(name, order(name, d));
    return orders;
  }

  /** The thesis's grid with selection inside the folds; prints pooled AUC per repeat. */
  static void study(Instances d, String[] ks, String[] learners, int repeats) throws Exception {
    System.out.println("repeat\tk\tselector\tclassifier\tauc");
    for (int repeat = 1; repeat <= repeats; repeat++) {
      Instances x = new Instances(d);
      Random random = new Random(repeat);
      x.randomize(random);
      x.stratify(10);
      Map<String, Evaluation> cells = new LinkedHashMap<>();
      for (int f = 0; f < 10; f++) {
        Instances train = x.trainCV(10, f, random), test = x.testCV(10, f);
        Map<String, int[]> orders = orders(train);
        for (String k : ks) {
          for (Map.Entry<String, String> s : subsets(orders, Integer.parseInt(k)).entrySet()) {
            Instances tr = keep(train, s.getValue()), te = keep(test, s.getValue());
            for (String learner : learners) {
              String cell = repeat + "\t" + k + "\t" + s.getKey() + "\t" + learner;
              if (!cells.containsKey(cell)) cells.put(cell, new Evaluation(tr));
              Classifier c = classifier(learner);
              c.buildClassifier(tr);
              cells.get(cell).evaluateModel(c, te);
            }
          }
        }
      }
      for (Map.Entry<String, Evaluation> c : cells.entrySet())
        System.out.println(c.getKey() + "\t" + c.getValue().weightedAreaUnderROC());
    }
  }

  /** Rows of little-endian doubles, each ending in its class number. NaN is missing, as in WEKA. */
  static Instances loadMatrix(String path, int rows, int columns) throws IOException {
    byte[] bytes = Files.readAllBytes(Path.of(path));
    DoubleBuffer cells = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
    double[][] table = new double[rows][columns + 1];
    for (double[] row : table) cells.get(row);
    FastVector attributes = new FastVector(), classes = new FastVector();
    int lastClass = Arrays.stream(table).mapToInt(row -> (int) row[columns]).max().getAsInt();
    for (int c = 0; c <= lastClass; c++) classes.addElement("c" + c);
    for (int j = 0; j < columns; j++) attributes.addElement(new Attribute("f" + j));
    attributes.addElement(new Attribute("class", classes));
    Instances d = new Instances("benchmark", attributes, rows);
    for (double[] row : table) d.add(new Instance(1, row));
    d.setClassIndex(columns);
    return d;
  }

  /** Prints the best run's seconds, then the scores. Collector and compiler threads go uncounted. */
  static void time(String[] names, Instances d, double budget) throws Exception {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    double[][] answer = new double[names.length][];
    double best = Double.MAX_VALUE;
    double spent = 0;
    for (int runs = 0; runs < 2 || spent < budget; runs++) {
      long start = clock.getCurrentThreadCpuTime();
      for (int r = 0; r < names.length; r++) answer[r] = scores(names[r], d);
      double seconds = (clock.getCurrentThreadCpuTime() - start) / 1e9;
      best = Math.min(best, seconds);
      spent += seconds;
      if (seconds > 2 * budget) break; // long enough to have warmed itself
    }
    StringJoiner lines = new StringJoiner("\n").add(Double.toString(best));
    for (double[] scores : answer) for (double score : scores) lines.add(Double.toString(score));
    System.out.println(lines);
  }

  public static void main(String[] a) throws Exception {
    if (a[0].equals("study")) {
      study(load(a[1]), a[2].split(","), a[3].split(","), Integer.parseInt(a[4]));
    } else {
      Instances d = loadMatrix(a[1], Integer.parseInt(a[2]), Integer.parseInt(a[3]));
      time(a[0].split(","), d, Double.parseDouble(a[4]));
    }
  }
}
