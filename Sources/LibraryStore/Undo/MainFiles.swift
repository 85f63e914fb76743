import Database

extension Library {
    /// A step may take away or bring back the main file of a book to which a watched folder has since given another.
    func settleMainFiles(of ids: [Int]) throws {
        let unsettled: [Int] = try database.ints(
            """
            SELECT item FROM file WHERE item IN (SELECT value FROM \(each: ids))
            GROUP BY item HAVING sum(role = 'main') != 1
            """)
        for id in unsettled {
            let main: String? = try database.text(
                "SELECT format FROM file WHERE item = \(id) ORDER BY role != 'main', hash IS NULL, format LIMIT 1")
            try database.run("UPDATE file SET role = iif(format = \(main), 'main', 'other') WHERE item = \(id)")
            try database.run(
                """
                UPDATE book SET has_hash = (SELECT hash IS NOT NULL FROM file WHERE item = \(id) AND role = 'main')
                WHERE item = \(id)
                """)
        }
    }
}
