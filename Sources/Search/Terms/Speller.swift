import Database
import LibraryStore
import Model
import Support
import TextTools

/// Finds the word of the library that a misspelt one is nearest to.
final class Speller {
    /// So many words of a query are looked at.
    static let mostWords: Int = 8
    /// Two slips turn a shorter word into too many others to act on.
    private static let shortestWithTwoSlips: Int = 7
    /// People seldom get the first letter wrong, so `yelow` is `yellow` though `below` is commoner.
    private static let sameInitialOdds: Int = 100
    private static let mostCompared: Int = 20

    private let library: Library
    private let index: PageIndex?
    private var known: [String: (word: String, slips: Int)?] = [:]

    init(library: Library, index: PageIndex?) {
        self.library = library
        self.index = index
    }

    /// The word to search for in its place, if it is nowhere in the library.
    func correction(of term: SoughtTerm) throws -> String? {
        guard let word = term.word, word.count > 2, try !library.itemWords.hasRow(matching: word.asPhrase + " *"),
            let nearest = nearest(to: word), nearest.slips > 0
        else { return nil }
        if term.forms.contains(where: { $0.word == nearest.word }) { return nearest.word }
        // A word that has other forms in the usual language is spelt well enough.
        guard !term.forms.contains(where: { $0.languages & 1 != 0 }) else { return nil }
        return nearest.slips == 1 || word.count >= Self.shortestWithTwoSlips && term.forms.isEmpty ? nearest.word : nil
    }

    /// The query with each unknown word replaced by a near one, if that changes anything.
    func respelled(_ query: Query) -> String? {
        // The parts of `don't` are no words to correct.
        let typed: [Substring] = query.fullTextTerms(negated: false).flatMap { $0.original.split(separator: " ") }
        let parted: [[String]] = typed.map { Words.of(String($0)) }
        let words: [String] = parted.filter { $0.count == 1 }.flatMap(\.self)
        var replacements: [String: String] = [:]
        for word in words.prefix(Self.mostWords) where word.count > 2 { replacements[word] = nearest(to: word)?.word }
        let unwanted = Set(query.fullTextTerms(negated: true).flatMap(\.words))
        replacements = replacements.filter { !unwanted.contains($1) }
        guard replacements.contains(where: { $0 != $1 }) else { return nil }
        let original = Array(query.wholeText.utf8)
        return String(
            decoding: Words.located(in: query.wholeText).reversed().reduce(into: original) { text, word in
                if let new = replacements[word.text], new != word.text {
                    text.replaceSubrange(word.range, with: new.utf8)
                }
            }, as: UTF8.self)
    }

    private var catalogue: [FullTextTable] { [library.itemWords, library.lyricWords, library.noteWords] }

    private var tables: [FullTextTable] {
        catalogue + [index?.wordTable, try? index?.marginTable].compactMap { $0 }
    }

    /// Of the pages and items that hold it.
    private func count(of word: String) -> Int {
        tables.reduce(0) { $0 + ((try? $1.postings(of: word.asPhrase, counting: false).count) ?? 0) }
    }

    /// A damaged table is reported by the search itself, so here it only has no words.
    private func nearest(to word: String) -> (word: String, slips: Int)? {
        if let found = known[word] { return found }
        if tables.contains(where: { (try? $0.hasRow(matching: word.asPhrase)) == true }) { return (word, 0) }
        // It looks among the words with the same first letter, and those that differ only at the start.
        let initial = String(word.prefix(1))
        let rest = String(word.dropFirst())
        let letters = "abcdefghijklmnopqrstuvwxyz".map(String.init)
        let swapped: String = "\(rest.prefix(1))\(initial)\(rest.dropFirst())"
        let begunOtherwise: [String] = letters.flatMap { (letter: String) in [letter + rest, letter + word] }
        let others: [String] = [rest, swapped] + begunOtherwise
        let length = word.unicodeScalars.count
        let candidates: [String] =
            catalogue.flatMap { (try? $0.words(startingWith: initial, or: others))?.map(\.word) ?? [] }
            + ((try? index?.words(startingWith: initial, ofLength: length - 2...length + 2, or: others)) ?? [])
        let nearest = Spelling.allNearest(to: word, among: candidates)
        // The vocabulary keeps the words of books that have gone.
        let counted: [(word: String, count: Int)] = nearest.words.uniqued().prefix(Self.mostCompared).map {
            ($0, count(of: $0) * ($0.first == word.first ? Self.sameInitialOdds : 1))
        }
        let found = counted.filter { $0.count > 0 }.max { $0.count < $1.count }.map { ($0.word, nearest.slips) }
        known[word] = found
        return found
    }
}
