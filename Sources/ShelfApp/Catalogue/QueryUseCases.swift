import LibraryStore
import Model
import Support
import TextTools

/// Helping to write a query.
extension CatalogueUseCases {
    private static let mostDetailsNamed: Int = 12

    /// What to tell the user when a query has found nothing: that a name in it is no field, or what a field takes.
    /// Whole sentences, or nil if nothing seems amiss.
    package func advice(on query: Query) throws -> String? { try session.library.advice(on: query) }

    /// What may stand before a term's colon in this library.
    package func fieldNames() throws -> [String] { try (FieldNames.all + typableDetails()).uniqued() }

    /// What a listing can be sorted by in this library.
    package func sortFields() throws -> [String] { try (FieldNames.sortable + typableDetails()).uniqued() }

    /// The details that Shelf knows, and those that this library has.
    package func settableDetails() throws -> [String] {
        try (DetailEdit.usualNames + typableDetails()).uniqued().sorted()
    }

    /// What may follow the colon, where it begins with `prefix`.
    package func values(ofField name: String, startingWith prefix: String, kinds: [Kind], limit: Int) throws -> [String]
    {
        func starting(_ choices: [String]) -> [String] { choices.filter { $0.folded.hasPrefix(prefix.folded) } }
        let library = try session.library
        switch name {
        case "title": return try library.titles(startingWith: prefix, kinds: kinds, limit: limit).uniqued()
        case "tag", "author", "artist":
            return try library.labelNames(LabelRole(rawValue: name) ?? .tag, startingWith: prefix, limit: limit)
        case "kind": return starting(Kind.allCases.map(\.rawValue))
        case "is": return starting(FieldNames.states)
        case "has": return try starting((FieldNames.parts + typableDetails()).uniqued())
        case "list": return try starting(library.listNames())
        case "id", "path": return []
        default:
            guard let field = try FieldNames.name(name, among: FieldNames.all + library.detailNames()) else {
                return []
            }
            return try library.values(ofField: field, startingWith: prefix, limit: limit)
        }
    }

    /// The field that was typed after `--sort`, as the library spells it.
    func sortField(_ typed: String) throws -> String {
        if let name = try FieldNames.name(typed, among: FieldNames.sortable + session.library.detailNames()) {
            return name
        }
        let allowed: [String] = try sortFields()
        let named = Array(allowed.firstNamed(FieldNames.sortable.count + Self.mostDetailsNamed))
        let choices: [String] = named + (named.count < allowed.count ? ["any other detail"] : [])
        let guess: String? = Spelling.nearest(to: typed.folded, among: allowed).map { "Did you mean \($0)? " }
        throw Misuse(
            "--sort cannot be \(typed.quoted)", remedy: (guess ?? "") + "Choose \(choices.listed(with: "or")).")
    }

    private func typableDetails() throws -> [String] { try session.library.detailNames().map(FieldNames.typable) }
}

extension Session {
    /// Tells the user where a query that is about to be used may not mean what it seems to.
    func remark(on query: Query, kinds: [Kind], onlyFavourites: Bool = false) throws {
        let remarks: [String?] = try [
            library.slips(in: query), library.textNotice(for: query, kinds: kinds, onlyFavourites: onlyFavourites),
        ]
        for case let remark? in remarks { operation.report(.notice(remark)) }
    }

    /// The same after a search.
    /// - Parameter reading: The one that found something, if any did.
    func remark(on query: Query, foundBy reading: Query?) throws {
        let notice: String? = try reading.flatMap { try library.textNotice(for: query, readAs: $0) }
        for case let remark? in [try library.slips(in: query), notice] { operation.report(.notice(remark)) }
    }
}

extension Library {
    /// Whether any of these is a term about a field, and so no file's name or address.
    func namesField(_ operands: [Query.Argument]) throws -> Bool {
        let candidates: [Query.Argument] = operands.filter { $0.text.contains(":") && !Path($0.text).exists }
        return try readings(of: Query(candidates)).contains { $0.terms.contains(where: \.namesField) }
    }
}
