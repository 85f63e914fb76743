import CMarkdown
import Glibc
import Support

/// Markdown as HTML, by cmark-gfm.
enum CMark {
    /// Without `strikethrough` and `tasklist`, whose signs say more in a terminal than their HTML would.
    private static let extensions: [String] = ["table", "autolink", "tagfilter"]

    static func html(of markdown: Substring, in source: DocumentSource) throws(Failure) -> [UInt8] {
        let cmark = try LazyLibrary(
            CMarkFunctions(), named: "cmark-gfm", package: "libcmark-gfm-extensions" + CMARK_GFM_VERSION_STRING,
            toRead: source.path, load: shelf_load_cmark)
        cmark.cmark_gfm_core_extensions_ensure_registered()
        let parser = cmark.cmark_parser_new(SHELF_CMARK_OPTIONS)
        defer { cmark.cmark_parser_free(parser) }
        for name in extensions {
            guard let found = name.withCString({ cmark.cmark_find_syntax_extension($0) }) else { continue }
            _ = cmark.cmark_parser_attach_syntax_extension(parser, found)
        }
        markdown.withCString { cmark.cmark_parser_feed(parser, $0, markdown.utf8.count) }
        guard let document = cmark.cmark_parser_finish(parser) else { return [] }
        defer { cmark.cmark_node_free(document) }
        let attached = cmark.cmark_parser_get_syntax_extensions(parser)
        guard let html = cmark.cmark_render_html(document, SHELF_CMARK_OPTIONS, attached) else { return [] }
        defer { free(html) }
        let bytes = UnsafeRawBufferPointer(start: html, count: strlen(html))
        try SizeLimit.bookText.check(bytes.count, reading: source.path.description)
        return Array(bytes)
    }
}
