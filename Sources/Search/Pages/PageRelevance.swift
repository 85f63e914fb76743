import Model

/// Reads pages and scores them, each with the forms that the terms have in its language.
struct PageRelevance {
    private let relevance: Relevance
    private let pages: SearchedPages
    private var highlighters: [Int32: Highlighter] = [:]

    init(_ relevance: Relevance, in pages: SearchedPages) {
        self.relevance = relevance
        self.pages = pages
    }

    /// With the text that it read.
    mutating func score(ofPage id: Int, ignoring ignored: TermSet = []) throws -> (score: Relevance.Score, text: String)
    {
        guard let language = pages.owner(ofPage: id)?.language, let page = try pages.index.text.text(ofPage: id) else {
            return (Relevance.Score(), "")
        }
        let highlighter =
            highlighters[language] ?? Highlighter(relevance.terms.map { $0.text(inLanguage: Int(language)) })
        highlighters[language] = highlighter
        let text = page.searchable
        let found = highlighter.survey(text)
        let matches = found.matches.filter { ignored.isDisjoint(with: TermSet(term: $0.term)) }
        return (relevance.score(matches, length: Double(found.wordCount) / max(1, pages.meanLength)), text)
    }
}
