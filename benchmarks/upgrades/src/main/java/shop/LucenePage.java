package shop;

import jakarta.servlet.annotation.WebServlet;
import java.util.List;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;

@WebServlet("/items")
public class LucenePage extends Page {
  @Override
  Object text(String stock) throws Exception {
    try (var writer = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig())) {
      writer.addDocument(List.of(new TextField("name", "A blue teapot", Field.Store.YES)));
      var searcher = new IndexSearcher(DirectoryReader.open(writer));
      var hits = searcher.search(new TermQuery(new Term("name", "blue")), 1);
      return searcher.doc(hits.scoreDocs[0].doc).get("name");
    }
  }
}
