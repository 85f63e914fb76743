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
    /// Whether the row `item` matches. Fields are taken as they stand, so this is for one of `Library.readings`.
    var condition: SQL {
        let conditions: [SQL] = terms.uniqued().map { term in
            let condition = term.test.condition
            return term.isNegated && term.test != .malformed ? "NOT (\(condition))" : condition
        }
        return matchesAnyTerm && !isEmpty ? .any(conditions) : .all(conditions)
    }

    static func hasLabel(_ condition: SQL) -> SQL { "item.id IN (\(Test.labelled(condition)))" }
}

extension Library {
    /// In order of kind and title.
    package func ids(matching query: Query, kinds: [Kind] = Kind.allCases) throws -> [Int] {
        try snapshot { try ids(in: matches(of: query, kinds: kinds), by: "kind, sort_key, id") }
    }

    /// What a query means when it should name one item: those with exactly that title if there are any, else every
    /// match.
    package func candidates(for query: Query, kinds: [Kind] = Kind.allCases) throws -> [Int] {
        try ids(titled: query, kinds: kinds).nonEmpty ?? ids(matching: query, kinds: kinds)
    }

    /// The items whose whole title is what was typed, or is the query's plain words while its other terms match.
    package func ids(titled query: Query, kinds: [Kind]) throws -> [Int] {
        func ids(titled title: String, _ condition: SQL) throws -> [Int] {
            try database.ints(
                """
                SELECT id FROM item INDEXED BY item_by_title
                WHERE title_key = \(title.folded) AND \(Self.condition(kinds: kinds)) AND \(condition) ORDER BY kind, id
                """)
        }
        if let whole = try ids(titled: query.wholeText, "1").nonEmpty { return whole }
        for reading in try readings(of: query) {
            let words: [String] = reading.terms.compactMap { term in
                guard case .text(let text) = term.test, !term.isNegated else { return nil }
                return text.field == nil || text.field == .title ? text.original : nil
            }
            if let found = try ids(titled: words.joined(separator: " "), reading.condition).nonEmpty { return found }
        }
        return []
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
}
