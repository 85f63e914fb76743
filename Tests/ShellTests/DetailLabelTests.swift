import Support
import TestSupport
import Testing

@Test(arguments: [("2", ["Pages 2"]), ("310", ["Pages 2", "Pages (listed) 310"])])
func showLabelsEachDetailOnce(pages: String, expected: [String]) throws {
    let shelf = try ShelfProgram()
    try shelf.writePDF("ebb.pdf", pages: ["one", "two"])
    let table = """
        Titel,Autor,Jahr,File,Pages,DOI,Details
        Ebb,Ana Vell,1987,ebb.pdf,\(pages),10.1/ebb,"{""url"":""here""}"
        """
    try shelf.json("import", shelf.scratch.write("books.csv", table).text)
    let rows = try shelf.run("show", "1").output.split(separator: "\n").map {
        $0.split(separator: " ").joined(separator: " ")
    }
    #expect(rows.filter { $0.hasPrefix("Pages") } == expected)
    #expect(Set(rows).isSuperset(of: ["DOI 10.1/ebb", "URL here", "Year 1987"]), "\(rows)")
}
