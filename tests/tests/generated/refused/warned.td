dump "half done";
