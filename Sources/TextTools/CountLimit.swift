import Support

/// The most of one kind of thing that an input may hold. `docs/formats.md` lists them.
package struct CountLimit: Sendable {
    private let most: Int
    private let noun: String

    package init(_ most: Int, _ noun: String) {
        self.most = most
        self.noun = noun
    }

    package func check(_ count: Int, reading name: String) throws(Failure) {
        guard count > most else { return }
        throw Failure(
            .limit, "read \(name)", because: "it has more than \(most.grouped) \(noun), the limit",
            remedy: "Check that it is the right one, or split it into smaller parts.")
    }
}
