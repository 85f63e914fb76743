import Database
import Model
import Support
import TextTools

/// What a query means in this library, which alone knows the names of its details and the queries of its lists.
extension Library {
    /// How far saved lists may name each other.
    private static let deepestList: Int = 16

    /// The meanings to try in turn until one finds something: with its fields as fields and then, if that differs, as
    /// text. Each is pinned, so it is its own only reading.
    package func readings(of query: Query) throws -> [Query] {
        var lists = SavedLists()
        return try readings(of: query, lists: &lists)
    }

    /// The name of every detail that some item has.
    package func detailNames() throws -> [String] {
        // Each step leaps over all the rows of one name.
        try database.rows(
            """
            WITH RECURSIVE names (name) AS (
                SELECT min(name) FROM field
                UNION ALL SELECT (SELECT min(name) FROM field WHERE name > names.name) FROM names WHERE name NOT NULL)
            SELECT name FROM names WHERE name NOT NULL
            """
        ) { $0.text(0) }
    }

    package func listNames() throws -> [String] {
        try database.rows("SELECT name FROM list ORDER BY key") { $0.text(0) }
    }

    /// As far as the query needs it.
    package func vocabulary(for query: Query) throws -> Vocabulary {
        guard query.wholeText.contains(":") else { return Vocabulary(details: [], lists: []) }
        let usual = Vocabulary(details: try detailNames(), lists: try listNames())
        // Every file must be read for its format, so that is done only for one that Shelf does not know.
        let needsFormats: Bool = query.terms.contains { term in
            guard case .format? = term.test.choices.first else { return false }
            return term.advice(knowing: usual) != nil
        }
        guard needsFormats else { return usual }
        let formats: [String] = try database.rows("SELECT DISTINCT format FROM file") { $0.text(0) }
        return try Vocabulary(details: usual.details, lists: listNames(), formats: formats)
    }

    /// Whether some item has the words that were typed for the term.
    func hasText(of term: Query.Term) throws -> Bool {
        try database.int("SELECT 1 FROM item WHERE \(term.asText.test.condition) LIMIT 1") != nil
    }

    /// The term as meaning the items whose title holds it as it was typed, colon and all. Nil if there are none.
    func asPartOfTitle(_ term: Query.Term) throws -> Query.Term? {
        guard !term.isNegated, let typed = term.typed?.original else { return nil }
        let ids: [Int] = try database.ints(
            """
            SELECT id FROM item WHERE \(Query.Text(typed, field: .title).catalogueCondition)
            AND instr(replace(title_key, ': ', ':'), \(typed.folded))
            """)
        var term = term
        term.test = .among(ids)
        return ids.isEmpty ? nil : term
    }

    private struct SavedLists {
        /// By key. One that is still being worked out is empty, so a list that names itself gains nothing by it.
        var members: [String: [Int]] = [:]
        var depth: Int = 0
    }

    private func readings(of query: Query, lists: inout SavedLists) throws -> [Query] {
        guard !query.isPinned else { return [query] }
        let known: Vocabulary = try vocabulary(for: query)
        let terms: [Query.Term] = try query.terms.map { try settled($0.knowing(details: known.details), known, &lists) }
        let literal: [Query.Term] = try terms.map { term in
            // Negated, such text would match nearly everything, which nobody who typed a field means.
            guard !term.isNegated, term.typed != nil else { return term }
            if case .field = term.test { return term.asText }
            // `is missing` and `has notes` are everyday phrases, which nobody who typed the colon means.
            return try term.advice(knowing: known) == nil ? asPartOfTitle(term) ?? term : term.asText
        }
        return (literal == terms ? [terms] : [terms, literal]).map(query.pinned)
    }

    private func settled(_ term: Query.Term, _ known: Vocabulary, _ lists: inout SavedLists) throws -> Query.Term {
        if let keyed = try asCitationKey(term) { return keyed }
        // `-year:one` and `-has:wings` may well leave out a title.
        if term.isNegated, term.advice(knowing: known) != nil, try hasText(of: term) { return term.asText }
        let names: [String] = known.details
        var term = term
        switch term.test {
        case .list(let key):
            if let ids = try members(ofSavedList: key, &lists) { term.test = .among(ids) }
        case .has, .either:
            let choices: [Query.Test] = term.test.choices.map { test in
                guard case .has(let name) = test else { return test }
                return .has(FieldNames.name(name, among: FieldNames.parts + FieldNames.all + names) ?? name)
            }
            term.test = .any(of: choices)
        default: break
        }
        return term
    }

    /// Nil if no list of that name follows a query.
    private func members(ofSavedList key: String, _ lists: inout SavedLists) throws -> [Int]? {
        if let known = lists.members[key] { return known }
        guard let text = try database.text("SELECT query FROM list WHERE key = \(key)") else { return nil }
        guard lists.depth < Self.deepestList else {
            throw Failure(
                .limit, "use the list \(key.quoted)",
                because: "it is named by a chain of more than \(Self.deepestList) lists, the limit",
                remedy: "Use its query instead of its name.")
        }
        lists.members[key] = []
        lists.depth += 1
        defer { lists.depth -= 1 }
        let readings = try readings(of: Query(ShellWords.split(text).map { Query.Argument($0) }), lists: &lists)
        let ids = try ids(in: matches(ofFirst: readings, kinds: Kind.allCases), by: "id")
        lists.members[key] = ids
        return ids
    }
}
