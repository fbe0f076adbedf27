/* Xapian as a rival in bench/engines, with the commands and the output of bench/Lucene.java.
 *
 * Usage: xapian index TEXTS INDEX
 *        xapian search INDEX QUERIES RUN */
#include <xapian.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <unordered_map>
#include <vector>

using std::string;
using std::filesystem::path;
using Clock = std::chrono::steady_clock;

enum { TOP = 10, MAX_WORD_BYTES = 240 }; /* Xapian refuses a term of more than 245 */

static double seconds_since(Clock::time_point start)
{
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/* The words of bench/Lucene.java. A TermGenerator would keep "a_b" whole. */
template <typename Function> static void split_words(const string &text, Function each)
{
    string word;
    auto end_word = [&] {
        if (!word.empty() && word.size() <= MAX_WORD_BYTES)
            each(word);
        word.clear();
    };
    for (Xapian::Utf8Iterator at(text), end; at != end; ++at) {
        unsigned character = *at;
        bool alone = (character >= 0x3041 && character <= 0x3096) ||
                     (character >= 0x3400 && character <= 0x9fff);
        bool letter = character != '_' && Xapian::Unicode::is_wordchar(character);
        if (alone || !letter)
            end_word();
        if (letter)
            Xapian::Unicode::append_utf8(word, Xapian::Unicode::tolower(character));
        if (alone)
            end_word();
    }
    end_word();
}

static Xapian::Document read_document(const path &file)
{
    string text(file_size(file), '\0');
    std::ifstream input(file);
    input.exceptions(std::ios::failbit);
    input.read(text.data(), static_cast<std::streamsize>(text.size()));
    /* A document keeps its terms in a tree, so counting them first is quicker. */
    std::unordered_map<string, Xapian::termcount> counts;
    split_words(text, [&](const string &word) { counts[word]++; });
    Xapian::Document document;
    for (const auto &[word, count] : counts)
        document.add_term(word, count);
    return document;
}

static void build(const path &texts, const string &index)
{
    Clock::time_point start = Clock::now();
    std::vector<path> files;
    for (const auto &entry : std::filesystem::recursive_directory_iterator(texts)) {
        if (entry.is_regular_file())
            files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end()); /* part by part, which is wpse's order */

    string draft = index + ".draft";
    Xapian::WritableDatabase database(draft, Xapian::DB_CREATE | Xapian::DB_NO_TERMLIST |
                                                 Xapian::DB_NO_SYNC | Xapian::DB_DANGEROUS);
    uint64_t postings = 0;
    for (const path &file : files) {
        Xapian::Document document = read_document(file);
        document.set_data(file.lexically_relative(texts));
        postings += document.termlist_count();
        database.add_document(document);
    }
    database.commit();
    database.compact(index, Xapian::Compactor::FULLER);
    std::cout << seconds_since(start) << ' ' << database.get_doccount() << ' ' << postings << '\n';
    std::filesystem::remove_all(draft);
}

static void search(const string &index, const path &queries, const path &run)
{
    Xapian::Database database(index);
    std::vector<string> ids(database.get_lastdocid() + 1);
    for (Xapian::docid document = 1; document < ids.size(); document++)
        ids[document] = database.get_document(document).get_data();
    Xapian::Enquire enquire(database);
    enquire.set_weighting_scheme(Xapian::BM25Weight(1.2, 0, 1, 0.75, 0));

    Clock::time_point start = Clock::now();
    std::ifstream input(queries);
    std::ofstream output(run);
    output.exceptions(std::ios::failbit | std::ios::badbit);
    for (string id, text; getline(input, id, '\t') && getline(input, text);) {
        std::vector<string> words;
        split_words(text, [&](const string &word) { words.push_back(word); });
        enquire.set_query(Xapian::Query(Xapian::Query::OP_OR, words.begin(), words.end()));
        Xapian::MSet top = enquire.get_mset(0, TOP);
        for (auto hit = top.begin(); hit != top.end(); ++hit)
            output << id << " Q0 " << ids[*hit] << ' ' << hit.get_rank() + 1 << ' '
                   << hit.get_weight() << " xapian\n";
    }
    output.close();
    std::cout << seconds_since(start) << '\n';
}

int main(int argc, char **argv)
{
    try {
        if (argc == 4 && argv[1] == string("index")) {
            build(argv[2], argv[3]);
        } else if (argc == 5 && argv[1] == string("search")) {
            search(argv[2], argv[3], argv[4]);
        } else {
            std::cerr << "usage: xapian index TEXTS INDEX | search INDEX QUERIES RUN\n";
            return 2;
        }
        return 0;
    } catch (const Xapian::Error &error) {
        std::cerr << error.get_description() << '\n';
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
    }
    return 1;
}
