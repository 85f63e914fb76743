import Formats
import LibraryStore
import Model
import Services
import Support
import TextTools

/// Turns what is at a web address into drafts. A book is downloaded into `files/`.
struct AddressReader {
    let options: ParsingOptions
    let library: Library
    let isDryRun: Bool
    let progress: Progress.Handler

    func read(_ address: String) throws -> Parsed {
        let name = Address.withoutPassword(address)
        let fileName = Path(String(address.prefix { !"?#".contains($0) })).name
        // A book may be too large to hold in memory, so it is downloaded as `fetch` would.
        if FileFormat.named(byAddress: address) != nil { return try download(bookAt: address, named: name) }
        progress(Progress("Downloading"))
        let limit = SizeLimit(megabytes: 32, subject: "a list from the web")
        let fetched = try Failure.catching { try HTTPClient().fetch(address, limit: limit) }
        if case .failure(let failure) = fetched, failure.kind == .limit, !isDryRun,
            case .success(let book) = try Failure.catching({ try download(bookAt: address, named: name) })
        {
            return book
        }
        let response = try fetched.get()
        if !isDryRun {
            for url in [address, response.url] { try Logins.remember(url, in: library.folder) }
        }
        if FileFormat(start: response.body) != nil || FileFormat.isZip(response.body) {
            return try download(bookAt: address, named: name)
        }
        if FileFormat.isAdobeTicket(response.body) { throw Failure.adobeTicket(name) }
        guard let format = Format.recognise(start: response.body, fileName: fileName) else {
            let isPage = response.body.prefix(200).drop { $0 <= 0x20 }.first == UInt8(ascii: "<")
            throw Failure(
                .invalid, "import \(name)",
                because:
                    "the server sent \(isPage ? "a web page, not a feed or a list" : "nothing that Shelf can read")",
                remedy: "Check the address: the file may have moved.")
        }
        if format == .pdf { return try download(bookAt: address, named: name) }
        // Relative links would otherwise take the password into items, and from there into exports.
        let source: Source = Source(name: name, location: .web(Address.withoutLogin(response.url)))
        return try format.read(response.body, from: source, options: options)
    }

    private func download(bookAt address: String, named name: String) throws -> Parsed {
        let stored: String = Address.withoutLogin(address)
        var parsed = try Format.pdf.read(Array("%PDF-".utf8), from: Source(name: name, location: .web(stored)))
        guard !isDryRun, var draft = parsed.drafts.first else { return parsed }
        var finding = try Fetcher(library: library, progress: progress).book(at: address)
        try Logins.remember(address, in: library.folder)
        draft.clues = FileClues(path: nil)
        draft.clues?.isTitleFromName = finding.title.isEmpty
        finding.title = finding.title.nonEmpty ?? draft.item.title
        draft.item = finding.item
        draft.item.url = stored
        parsed.notices = finding.remarks.map { "\(name.singleLine): \($0)" }
        parsed.drafts = [draft]
        return parsed
    }
}
