import Model
import Support
import TextTools

/// Where a query may not mean what its author thinks.
extension Library {
    /// What may be wrong with a query that has found nothing, beside its `slips`. Whole sentences, or nil.
    package func advice(on query: Query) throws -> String? {
        let known: Vocabulary = try vocabulary(for: query)
        return try query.pinned(to: query.terms.filter { try !isSlip($0, known) }).advice(knowing: known)
            ?? adviceOnName(in: query)
    }

    /// Advice on the negated terms that look like fields, but name nothing that is known and are no item's text.
    /// Such a term leaves nothing out, so the query may match the whole library.
    package func slips(in query: Query) throws -> String? {
        guard query.terms.contains(where: \.isNegated) else { return nil }
        let known: Vocabulary = try vocabulary(for: query)
        return try query.pinned(to: query.terms.filter { try isSlip($0, known) }).advice(knowing: known)
    }

    /// Says which terms were taken as text although they look like fields, if items are found that way.
    package func textNotice(for query: Query, kinds: [Kind], onlyFavourites: Bool = false) throws -> String? {
        func finds(_ reading: Query) throws -> Bool {
            try findsAnything(reading, kinds: kinds, onlyFavourites: onlyFavourites)
        }
        let readings: [Query] = try readings(of: query)
        guard let first = readings.first, let last = readings.last else { return nil }
        if let notice = try textNotice(for: first, readAs: first), try finds(first) { return notice }
        // The text is asked for first, since it seldom finds anything and is quick about it.
        return try readings.count > 1 && finds(last) && !finds(first) ? textNotice(for: first, readAs: last) : nil
    }

    /// The same for the reading that has found something. A negated term that leaves nothing out is one of the `slips`.
    package func textNotice(for query: Query, readAs reading: Query) throws -> String? {
        try readings(of: query).first?.notice(ofTextIn: reading) { try !$0.isNegated || hasText(of: $0) }
    }

    /// For picking items, where a title that holds `year:1994` comes before the books of that year. Nil if no such
    /// title matches.
    package func titleReading(of query: Query, kinds: [Kind]) throws -> (query: Query, notice: String?)? {
        guard query.wholeText.contains(":"), let first = try readings(of: query).first else { return nil }
        let reading: Query = first.pinned(to: try first.terms.map { try asPartOfTitle($0) ?? $0 })
        guard reading != first, try findsAnything(reading, kinds: kinds) else { return nil }
        return (reading, try textNotice(for: first, readAs: reading))
    }

    private func isSlip(_ term: Query.Term, _ known: Vocabulary) throws -> Bool {
        try term.isNegated && term.advice(knowing: known) != nil && !hasText(of: term)
            && asCitationKey(term) == nil
    }
}
