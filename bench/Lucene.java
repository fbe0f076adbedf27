/* Lucene 8 as a rival in bench/engines. Each command warms the JVM's compiler up on the same kind
 * of work, and then prints the seconds that the work took. Indexing adds the counts of documents
 * and of postings.
 *
 * Usage: Lucene index TEXTS INDEX
 *        Lucene search INDEX QUERIES RUN, where a line of QUERIES is an id, a tab and words */
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopScoreDocCollector;
import org.apache.lucene.store.FSDirectory;

final class Lucene
{
    private static final int TOP = 10;
    private static final int BUFFER_MB = 512; /* as wpse's --memory */
    private static final int WARM_UP_STRIDE = 10;
    private static final int WARM_UP_QUERIES = 50_000;

    /* Words much as engine/words.h has them: a run of letters and digits in lower case, or one Han
     * or Hiragana character. The standard analyser would keep "a_b" and "a.b" whole. */
    private static final class Words extends TokenStream
    {
        private static final int MAX_LENGTH = 255;
        private final CharTermAttribute word = addAttribute(CharTermAttribute.class);
        private String text;
        private int at;

        Words of(String newText)
        {
            text = newText;
            at = 0;
            return this;
        }

        @Override public boolean incrementToken()
        {
            clearAttributes();
            char[] letters = word.resizeBuffer(MAX_LENGTH);
            int length = 0;
            for (; at < text.length(); at++) {
                char character = text.charAt(at);
                boolean alone = character >= 0x3041 &&
                                (character <= 0x3096 || character >= 0x3400 && character <= 0x9fff);
                boolean letter = Character.isLetterOrDigit(character);
                if (length > 0 && (alone || !letter))
                    break;
                if (letter && length < MAX_LENGTH)
                    letters[length++] = Character.toLowerCase(character);
                if (alone) {
                    at++;
                    break;
                }
            }
            word.setLength(length);
            return length > 0;
        }
    }

    /* Unlike Files.readString, this lets bytes that are not UTF-8 pass. */
    private static String read(Path file) throws IOException
    {
        return new String(Files.readAllBytes(file), UTF_8);
    }

    /* In wpse's order, which decides both the gaps in the lists and the ties in the answers. */
    private static List<Path> collectFiles(File folder, List<Path> files)
    {
        File[] entries = folder.listFiles();
        Arrays.sort(entries);
        for (File entry : entries) {
            if (entry.isDirectory())
                collectFiles(entry, files);
            else
                files.add(entry.toPath());
        }
        return files;
    }

    /* Indexes one file in every `stride`, as one segment. */
    private static void build(Path texts, FSDirectory directory, int stride) throws IOException
    {
        var type = new FieldType();
        type.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        var words = new Words();
        var body = new Field("body", words, type);
        var config = new IndexWriterConfig()
                         .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
                         .setRAMBufferSizeMB(BUFFER_MB)
                         .setMergeScheduler(new SerialMergeScheduler())
                         .setUseCompoundFile(false);
        List<Path> files = collectFiles(texts.toFile(), new ArrayList<>());
        try (var writer = new IndexWriter(directory, config)) {
            for (int i = 0; i < files.size(); i += stride) {
                words.of(read(files.get(i)));
                String id = texts.relativize(files.get(i)).toString();
                writer.addDocument(List.of(new StoredField("id", id), body));
            }
            writer.forceMerge(1);
        }
    }

    private static void index(Path texts, FSDirectory directory) throws IOException
    {
        build(texts, directory, WARM_UP_STRIDE);
        long start = System.nanoTime();
        build(texts, directory, 1);
        double seconds = (System.nanoTime() - start) / 1e9;
        try (var reader = DirectoryReader.open(directory)) {
            System.out.println(seconds + " " + reader.numDocs() + " " +
                               reader.getSumDocFreq("body"));
        }
    }

    private static Query anyOf(Words words) throws IOException
    {
        var query = new BooleanQuery.Builder();
        while (words.incrementToken()) {
            var term = new Term("body", words.word.toString());
            query.add(new TermQuery(term), BooleanClause.Occur.SHOULD);
        }
        return query.build();
    }

    /* Returns the number of queries. */
    private static int answer(IndexSearcher searcher, String[] ids, Path queries, Path run)
        throws IOException
    {
        var words = new Words();
        String[] lines = read(queries).split("\n");
        try (Writer output = Files.newBufferedWriter(run)) {
            for (String line : lines) {
                String[] fields = line.split("\t", 2);
                /* By default it would count 1,000 matches before it began to prune. */
                var top = TopScoreDocCollector.create(TOP, TOP);
                searcher.search(anyOf(words.of(fields[1])), top);
                int rank = 0;
                for (ScoreDoc hit : top.topDocs().scoreDocs)
                    output.write(fields[0] + " Q0 " + ids[hit.doc] + " " + ++rank + " " +
                                 hit.score + " lucene\n");
            }
        }
        return lines.length;
    }

    private static void search(FSDirectory directory, Path queries, Path run) throws IOException
    {
        try (var reader = DirectoryReader.open(directory)) {
            /* Fetching a stored field decompresses a block, which would cost more than a search. */
            var ids = new String[reader.maxDoc()];
            for (int document = 0; document < ids.length; document++)
                ids[document] = reader.document(document).get("id");
            var searcher = new IndexSearcher(reader); /* BM25 with k1 = 1.2 and b = 0.75 */
            for (int answered = 0; answered < WARM_UP_QUERIES;)
                answered += answer(searcher, ids, queries, run);
            long start = System.nanoTime();
            answer(searcher, ids, queries, run);
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }

    public static void main(String[] arguments) throws IOException
    {
        Path[] paths = Arrays.stream(arguments).skip(1).map(Path::of).toArray(Path[] ::new);
        if (paths.length == 2 && arguments[0].equals("index")) {
            index(paths[0], FSDirectory.open(paths[1]));
        } else if (paths.length == 3 && arguments[0].equals("search")) {
            search(FSDirectory.open(paths[0]), paths[1], paths[2]);
        } else {
            System.err.println("usage: Lucene index TEXTS INDEX | search INDEX QUERIES RUN");
            System.exit(2);
        }
    }
}
