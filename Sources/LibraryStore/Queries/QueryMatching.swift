import Database
import Model
import TextTools

extension Query.Text {
    /// As an FTS5 expression for titles and names.
    func phrase(prefix: Bool) -> String {
        Self.any(of: kanaSpellings.map { Self.phrase($0, prefix: prefix) } + apostrophePhrases(inNames: true))
    }

    /// For lyrics and pages, where only whole words count.
    package var fullTextExpression: String {
        let spellings = kanaSpellings + (withoutHyphens.map { [Words.of($0)] } ?? [])
        return Self.any(of: spellings.map { Self.phrase($0, prefix: isOpenEnded) } + apostrophePhrases(inNames: false))
    }

    /// Never as the start of a word, or `i'm` would find Imagine.
    private func apostrophePhrases(inNames: Bool) -> [String] {
        apostropheSpellings(inNames: inNames).map { Self.phrase($0, prefix: false) }
    }

    /// Words hold no quotes, so nothing in them can be taken for an operator.
    private static func phrase(_ words: [String], prefix: Bool) -> String {
        "\"\(words.joined(separator: " "))\"" + (prefix ? " *" : "")
    }

    private static func any(of phrases: [String]) -> String {
        phrases.count == 1 ? phrases[0] : "(\(phrases.joined(separator: " OR ")))"
    }

    /// For `item_words`.
    var catalogueExpression: String {
        let expression = phrase(prefix: matchesStartOfName)
        if let field { return "\(field.rawValue) : \(expression)" }
        // File names are indexed without their extension.
        guard words.count > 1, FileFormat.readable.map(\.name).contains(words.last ?? "") else { return expression }
        return "(\(expression) OR file : \"\(words.dropLast().joined(separator: " "))\")"
    }

    /// Whether the title, creators, tags or file name of the row `item` match.
    var catalogueCondition: SQL {
        guard words.isEmpty else {
            return "item.id IN (SELECT rowid FROM item_words WHERE item_words MATCH \(catalogueExpression))"
        }
        // Only signs, such as `!!!` or an emoji, which no word index holds.
        let signs = original.folded.nonEmpty ?? original
        let inTitle: SQL = "instr(item.title_key, \(signs))"
        let role: SQL = field.map { "role = \($0.rawValue)" } ?? "1"
        let inLabel: SQL = Query.hasLabel("\(role) AND instr(key, \(signs))")
        return field == .title ? inTitle : field == nil ? .any([inTitle, inLabel]) : inLabel
    }

    var lyricsCondition: SQL {
        guard field == nil, !words.isEmpty else { return "0" }
        return "item.id IN (SELECT rowid FROM lyric_words WHERE lyric_words MATCH \(fullTextExpression))"
    }
}

extension Query {
    /// Whether the row `item` matches, as a listing or a change sees it.
    var condition: SQL { condition(searchingLyrics: false) }

    func condition(searchingLyrics: Bool) -> SQL {
        let asFields = Self.condition(terms, searchingLyrics: searchingLyrics)
        // Negated, such text would match nearly everything, which nobody who typed a field means.
        let literal: [Term] = terms.map { $0.isNegated ? $0 : $0.asText }
        guard literal != terms else { return asFields }
        let asText = Self.condition(literal, searchingLyrics: searchingLyrics)
        return "iif(EXISTS (SELECT 1 FROM item WHERE \(asFields)), \(asFields), \(asText))"
    }

    private static func condition(_ terms: [Term], searchingLyrics: Bool) -> SQL {
        .all(
            terms.uniqued().map { term in
                let condition = Self.condition(term.test, searchingLyrics: searchingLyrics)
                return term.isNegated ? "NOT (\(condition))" : condition
            })
    }

    static func hasLabel(_ condition: SQL) -> SQL {
        "item.id IN (SELECT item FROM item_label WHERE label IN (SELECT id FROM label WHERE \(condition)))"
    }

    private static func condition(_ test: Test, searchingLyrics: Bool) -> SQL {
        switch test {
        case .text(let text):
            searchingLyrics || text.isOpenEnded
                ? .any([text.catalogueCondition, text.lyricsCondition]) : text.catalogueCondition
        case .tag(let key): hasLabel("role = 'tag' AND key = \(key)")
        case .kind(let kind): "item.kind = \(kind.rawValue)"
        case .id(let id): "item.id = \(id)"
        case .favourite: "item.favourite"
        case .reading: "item.id IN (SELECT item FROM place)"
        case .scan: isScan
        }
    }

    /// Whether some term picks few enough items that looking them up beats walking a kind in order.
    fileprivate var isSelective: Bool {
        terms.contains { term in
            if case .kind = term.test { false } else { !term.isNegated && term.test != .favourite }
        }
    }
}

extension Library {
    /// In order of kind and title.
    package func ids(matching query: Query, kinds: [Kind] = Kind.allCases) throws -> [Int] {
        try database.ints("SELECT id FROM \(Self.items(matching: query, kinds: kinds)) ORDER BY kind, sort_key, id")
    }

    /// What a query means when it should name one item: those with exactly that title if there are any, else every
    /// match.
    package func candidates(for query: Query, kinds: [Kind] = Kind.allCases) throws -> [Int] {
        try ids(titled: query, kinds: kinds).nonEmpty ?? ids(matching: query, kinds: kinds)
    }

    /// The items whose whole title is what was typed, or is the query's plain words while its other terms match.
    package func ids(titled query: Query, kinds: [Kind]) throws -> [Int] {
        let words: [String] = query.terms.compactMap { term in
            guard case .text(let text) = term.test, !term.isNegated else { return nil }
            return text.field == nil || text.field == .title ? text.original : nil
        }
        func ids(titled title: String, _ condition: SQL) throws -> [Int] {
            try database.ints(
                """
                SELECT id FROM item INDEXED BY item_by_title
                WHERE title_key = \(title.folded) AND \(Self.condition(kinds: kinds)) AND \(condition) ORDER BY kind, id
                """)
        }
        return try ids(titled: query.wholeText, "1").nonEmpty
            ?? ids(titled: words.joined(separator: " "), query.condition)
    }

    /// Whether the query's last words end the title of an item that it matches, as 451 does in `fahrenheit 451`.
    package func hasTitle(endingIn query: Query, kinds: [Kind]) throws -> Bool {
        guard query.terms.count > 1, case .text(let before) = query.terms[query.terms.count - 2].test,
            case .text(let last) = query.terms.last?.test, let word = before.words.last
        else { return false }
        let matches = try items(candidates(for: query, kinds: kinds).prefix(Self.batchSize))
        return matches.contains { item in
            let ending = Words.of(item.title).suffix(last.words.count + 1)
            // In `read 1 2` the 1 is an id, and no abbreviation of a title's word.
            let isWord = ending.first == word || (Int(word) == nil && ending.first?.hasPrefix(word) == true)
            return isWord && ending.dropFirst().elementsEqual(last.words)
        }
    }

    /// For completion. Ignores case and accents.
    package func titles(startingWith prefix: String, kinds: [Kind], limit: Int) throws -> [String] {
        let key = prefix.folded + (prefix.last == " " ? " " : "")
        return try database.rows(
            """
            SELECT title FROM item INDEXED BY item_by_title
            WHERE title_key >= \(key) AND title_key < \(key + "\u{10FFFF}") AND \(Self.condition(kinds: kinds))
            LIMIT \(limit)
            """
        ) { $0.text(0) }
    }

    /// What follows FROM. SQLite has no statistics here, and would otherwise walk a whole kind to find a few items.
    static func items(matching query: Query, kinds: [Kind]) -> SQL {
        "item \(query.isSelective ? "NOT INDEXED" : "" as SQL) WHERE \(condition(kinds: kinds)) AND \(query.condition)"
    }
}
