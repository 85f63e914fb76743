import ShelfApp
import Support
import TextTools

/// An Atom feed of OPDS 1.2, written from top to bottom. It holds either links to feeds or books.
struct Feed {
    enum Kind: String {
        case navigation = "application/atom+xml;profile=opds-catalog;kind=navigation"
        case acquisition = "application/atom+xml;profile=opds-catalog;kind=acquisition"
    }

    private static let descriptionType: String = "application/opensearchdescription+xml"

    /// The path of the web page as the client sees it, without its last slash.
    let site: String
    /// The path of the catalogue.
    let root: String
    let now: String = Timestamp.now.iso8601
    /// KOReader does not know namespaces and Foliate no leading space, so Atom is the default and nothing is indented.
    var xml: XMLText = """
        <?xml version="1.0" encoding="UTF-8"?>
        <feed xmlns="http://www.w3.org/2005/Atom" xmlns:dc="http://purl.org/dc/terms/">

        """
    private let kind: Kind
    private let address: String

    /// Addresses are what follows `root`.
    /// - Parameter page: Nil if the feed is not paged.
    init(
        _ kind: Kind, title: String, at address: String, under parent: String?, page: (number: Int, hasMore: Bool)?,
        for request: Request
    ) {
        self.kind = kind
        self.address = address
        site = request.sitePath
        root = site + "/opds"
        xml += "<id>\(Self.id(of: address))</id><title>\(title)</title><updated>\(now)</updated>"
        xml += "<author><name>Shelf</name></author>\n"
        link("self", to: self.address(ofPage: page?.number ?? 1), type: kind.rawValue)
        link("start", to: "", type: Kind.navigation.rawValue)
        if let parent { link("up", to: parent, type: Kind.navigation.rawValue) }
        // Foliate needs the first, and Librera the second.
        link("search", to: "/search.xml", type: Self.descriptionType)
        link("search", to: "/search?q={searchTerms}", type: "application/atom+xml")
        guard let page, page.hasMore || page.number > 1 else { return }
        link("first", to: address, type: kind.rawValue)
        if page.number > 1 { link("previous", to: self.address(ofPage: page.number - 1), type: kind.rawValue) }
        if page.hasMore { link("next", to: self.address(ofPage: page.number + 1), type: kind.rawValue) }
        link("last", to: self.address(ofPage: nil), type: kind.rawValue)
    }

    /// It has no Last-Modified, for the sake of which KOReader would keep an old copy.
    var response: Response { Response(xml.bytes + "</feed>\n".utf8, type: kind.rawValue + ";charset=utf-8") }

    /// It holds nothing of the library, since Moon+ Reader asks for it without the password.
    static func searchDescription(for request: Request) -> Response {
        let origin: String = request.hasPlainHost ? request.siteOrigin : ""
        let template: String = origin + request.sitePath + "/opds/search?q={searchTerms}"
        let xml: XMLText = """
            <?xml version="1.0" encoding="UTF-8"?>
            <OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
            <ShortName>Shelf</ShortName>
            <Description>Finds books by title, author and tag.</Description>
            <InputEncoding>UTF-8</InputEncoding>
            <Url type="\(Kind.acquisition.rawValue)" template="\(template)"/>
            </OpenSearchDescription>

            """
        return Response(xml.bytes, type: descriptionType)
    }

    mutating func add(_ kind: Kind, title: String, about: String, at address: String) {
        xml += "<entry><id>\(Self.id(of: address))</id><title>\(title)</title><updated>\(now)</updated>"
        xml += #"<content type="text">\#(about)</content>"#
        link("subsection", to: address, type: kind.rawValue)
        xml += "</entry>\n"
    }

    mutating func link(_ relation: String, to address: String, type: String) {
        xml += #"<link rel="\#(relation)" type="\#(type)" href="\#(root)\#(address)"/>"#
    }

    private static func id(of address: String) -> String { "urn:shelf:opds" + address.replacing("?", with: ":") }

    private func address(ofPage number: Int?) -> String {
        number == 1
            ? address : address + (address.contains("?") ? "&" : "?") + "page=" + (number?.description ?? "last")
    }
}

extension Request {
    /// What a proxy has taken off the front of the path. It can lead to no other host.
    fileprivate var sitePath: String {
        let parts: [Substring] = forwarded("prefix")?.split(separator: "/") ?? []
        return parts.map { "/" + String($0).percentDecoded.percentEncoded }.joined()
    }

    /// Whether it has named a host, and that can stand in an address.
    fileprivate var hasPlainHost: Bool {
        host?.nonEmpty?.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || ".-_:[]".contains($0)) } == true
    }
}
