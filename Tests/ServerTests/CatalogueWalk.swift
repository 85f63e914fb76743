import Support
import TestSupport
import Testing

/// What Debian's feedparser finds when it follows every link of the catalogue. It signs in only once it is challenged.
struct CatalogueWalk {
    private static let script = """
        import feedparser, hashlib, json, sys, urllib.request as web
        start, password = sys.argv[1:]
        def handlers():
            passwords = web.HTTPPasswordMgrWithDefaultRealm()
            passwords.add_password(None, start.split("?")[0].split("/opds")[0] + "/opds", "reader", password)
            basic = web.HTTPBasicAuthHandler(passwords)
            basic.handler_order = 0  # before feedparser's own, which knows only Digest
            return [web.ProxyHandler({}), basic]
        shelves, books, files, waiting = {}, {}, {}, [(start, "")]
        while waiting:
            address, trail = waiting.pop(0)
            parsed = feedparser.parse(address, handlers=handlers())
            assert parsed.status == 200 and parsed.version == "atom10" and not parsed.bozo, (address, parsed)
            assert parsed.feed.id and parsed.feed.title and parsed.feed.updated_parsed
            links = {link.rel: link for link in parsed.feed.links}
            assert parsed.headers["content-type"].startswith(links["self"].type) and "start" in links
            shelves.setdefault(trail, [])
            for entry in parsed.entries:
                assert entry.id and entry.updated_parsed and entry.content[0].value
                shelves[trail].append(entry.title)
                below = [link.href for link in entry.links if link.rel == "subsection"]
                is_book = any(link.rel.startswith("http://opds-spec.org/acquisition") for link in entry.links)
                assert is_book == ("kind=acquisition" in links["self"].type) == (not below)
                waiting += [(href, trail + "/" + entry.title) for href in below]
                if is_book and entry.title not in books:
                    books[entry.title] = {"author": entry.get("author"), "about": entry.content[0].value, "files": {}}
                    for link in entry.links:
                        if not link.rel.endswith("/borrow"):
                            with web.build_opener(*handlers()).open(link.href) as answer:
                                assert answer.headers["content-type"] == link.type
                                digest = hashlib.sha256(answer.read()).hexdigest()
                            books[entry.title]["files"][link.href.split("/")[-1]] = digest
            if "next" in links:
                waiting.insert(0, (links["next"].href, trail))
        print(json.dumps({"shelves": shelves, "books": books}))
        """

    private let found: JSON

    init(_ served: Served, from address: String = "/opds") throws {
        let result = try served.shelf.run(
            ["-c", Self.script, served.url + address, Served.password], program: Path("/usr/bin/python3"))
        try #require(result.status == 0, "\(result.errors)")
        found = result.json
    }

    /// The titles on all pages of the feed that is reached by these entries, as in `/Tags/sea`.
    subscript(trail: String) -> [String] { found["shelves"][trail].strings }

    func book(_ title: String) -> JSON { found["books"][title] }
}
