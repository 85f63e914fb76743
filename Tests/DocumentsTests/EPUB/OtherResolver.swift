import Support
import TestSupport

/// XPointers by crengine's rules, on Python's own ZIP and XML readers. It shares no code with Shelf.
struct OtherResolver {
    private static let script = #"""
        import html.entities, json, posixpath, random, re, sys, urllib.parse, zipfile
        from xml.dom import minidom
        BLOCKS = set('''address article aside blockquote body caption dd div dl dt figcaption figure footer h1 h2 h3 h4
            h5 h6 header hgroup hr li nav ol p pre section table tbody td tfoot th thead tr ul'''.split())
        UNSEEN = {'rt', 'rp', 'script', 'style', 'svg', 'math', 'case', 'head'}
        archive = zipfile.ZipFile(sys.argv[1])
        def parse(name):
            known = lambda m: '&#%d;' % html.entities.name2codepoint.get(m[1], 39)
            return minidom.parseString(re.sub(r'&(\w+);', known, archive.read(name).decode())).documentElement
        def find(root, name): return root.getElementsByTagNameNS('*', name)
        package = find(parse('META-INF/container.xml'), 'rootfile')[0].getAttribute('full-path')
        files = {item.getAttribute('id'): urllib.parse.unquote(item.getAttribute('href'))
                 for item in find(parse(package), 'item')}
        spine = [posixpath.normpath(posixpath.join(posixpath.dirname(package), files[ref.getAttribute('idref')]))
                 for ref in find(parse(package), 'itemref')]
        def name(node): return 'text()' if node.nodeType == node.TEXT_NODE else node.localName
        def kept(node):
            if node.nodeType != node.TEXT_NODE: return node.nodeType == node.ELEMENT_NODE
            near = [node.previousSibling or node.parentNode, node.nextSibling or node.parentNode]
            return node.data.strip(' \t\r\n') or not any(name(other) in BLOCKS for other in near)
        def walk(node, path, nodes, seen):
            text = re.sub('[ \t\r\n]+', ' ', node.data) if seen and name(node) == 'text()' else ''
            nodes.append((path, text))
            counts = {}
            for child in filter(kept, node.childNodes):
                counts[name(child)] = counts.get(name(child), 0) + 1
                step = '/%s[%d]' % (name(child), counts[name(child)])
                walk(child, path + step, nodes, seen and name(child) not in UNSEEN)
            return nodes
        nodes = []
        for number, file in enumerate(spine):
            root = '/body[1]/DocFragment[%d]' % (number + 1)
            if file.endswith(('html', 'htm', 'xml')): walk(parse(file), root, nodes, True)
            else: nodes.append((root, ''))
        places = {path: place for place, (path, _) in enumerate(nodes)}
        def resolve(pointer):
            path, offset = pointer.rsplit('.', 1)
            place = places.get(''.join('/' + s + ('' if s.endswith(']') else '[1]') for s in path.split('/')[1:]))
            return None if place is None else ''.join(text for _, text in nodes[place:place + 200])[int(offset):][:400]
        random.seed(7)
        long = [node for node in nodes if len(node[1]) >= 60 and '/pre[' not in node[0]]
        samples = [(path, text, random.randrange(len(text) - 40)) for path, text in random.sample(long, min(30, len(long)))]
        json.dump({'texts': [resolve(pointer) for pointer in sys.argv[2:]],
                   'samples': [['%s.%d' % (path, at), text[at:at + 40]] for path, text, at in samples]}, sys.stdout)
        """#

    /// What follows each pointer. Nil for one that does not resolve.
    let texts: [String?]
    /// Points in the middle of texts, as a device would send them.
    let samples: [(pointer: String, text: String)]

    init(_ epub: Path, resolving pointers: [String]) throws {
        let python = Environment.program(named: "python3") ?? Path("python3")
        let result = try ShelfProgram().run(["-c", Self.script, epub.text] + pointers, program: python)
        guard result.status == 0 else {
            throw Failure(.program, "resolve pointers in \(epub)", because: result.errors, remedy: "")
        }
        texts = result.json["texts"].list.map(\.string)
        samples = result.json["samples"].list.map { ($0.strings[0], $0.strings[1]) }
    }
}
