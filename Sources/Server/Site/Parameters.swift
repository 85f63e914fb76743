import Model
import ShelfApp
import Support

/// The parameters that routes of every kind take.
extension Request {
    static let anyCount: ClosedRange<Int> = 0...Int(Int32.max)
    static let mostEntries: Int = 1000

    /// The parameter `q`, read as the shell reads a query.
    var typedWords: [Query.Argument] { [Query.Argument](typed: query["q"] ?? "") }

    /// What `limit` and `offset` ask for.
    func entries(usually count: Int = 100, offsetAtMost: Int = 100_000_000) throws(Refusal) -> Range<Int> {
        let offset: Int = try number("offset", in: 0...offsetAtMost) ?? 0
        return try offset..<offset + (number("limit", in: 1...Self.mostEntries) ?? count)
    }
}

extension Refusal {
    static let noWords: Refusal = Refusal(400, "Give q, the words to search for.")
}
